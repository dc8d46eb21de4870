# Builds and runs the C examples. Needs Rust, a C compiler and make.
#
#   make               run them all
#   make run-monitor   run monitor.c alone
#
# An example that includes "NAME.h" gets it from models/NAME.*, through `lariat compile`. The
# sources in a folder with an example's name are linked with it.

run:
include tools.mk

BUILD ?= $(CARGO_TARGET_DIR)/c-examples
CFLAGS ?= -O2 -g
EXAMPLES := $(basename $(notdir $(wildcard $(SOURCE_DIR)/*.c)))
MODELS := $(basename $(notdir $(wildcard $(MODEL_DIRS:=/*))))
models_of = $(filter $(MODELS),$(shell sed -n 's/^.include "\(.*\)\.h".*/\1/p' $1))

.PHONY: run build
run: $(EXAMPLES:%=run-%)
build: $(EXAMPLES:%=$(BUILD)/%)

run-%: $(BUILD)/% FORCE
	@echo '== $*'
	@$(RUNNER) $<

$(EXAMPLES:%=$(BUILD)/%): $(BUILD)/%: $(SOURCE_DIR)/%.c $$(wildcard $$*/*.[ch]) \
		$(BUILD)/lib/liblariat.a \
		$$(addprefix $(GENERATED)/,$$(addsuffix .h,$$(call models_of,$(SOURCE_DIR)/$$*.c)))
	$(CC) $(WARNINGS) $(CFLAGS) -I$(BUILD)/include -I$(GENERATED) $(filter %.c,$^) \
	    -L$(BUILD)/lib -llariat $(shell sed -n 's/^Libs:.*-llariat//p' $(BUILD)/lib/pkgconfig/lariat.pc) -o $@

$(BUILD)/lib/liblariat.a: FORCE
	+@$(call install,$(BUILD)) PROFILE=$(HOST_PROFILE)
