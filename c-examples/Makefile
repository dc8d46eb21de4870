# Builds and runs the C examples. Needs Rust, a C compiler and make.
#
#   make               run them all
#   make run-monitor   run monitor.c alone
#
# An example that includes "NAME.h" gets it from models/NAME.*, through `lariat compile`.

CARGO ?= cargo
CARGO_TARGET_DIR ?= $(abspath ../target)
PROFILE ?= release
BUILD ?= $(CARGO_TARGET_DIR)/c-examples
LARIAT ?= $(CARGO_TARGET_DIR)/$(PROFILE:dev=debug)/lariat
CFLAGS ?= -O2 -g
WARNINGS := -std=c99 -Wall -Wextra -Wpedantic
export CARGO_TARGET_DIR

EXAMPLES := $(basename $(wildcard *.c))
MODELS := $(basename $(notdir $(wildcard models/*)))
models_of = $(filter $(MODELS),$(shell sed -n 's/^.include "\(.*\)\.h".*/\1/p' $1))

.PHONY: run build
.SECONDARY:
.SECONDEXPANSION:
.DELETE_ON_ERROR:

run: $(EXAMPLES:%=run-%)
build: $(EXAMPLES:%=$(BUILD)/%)

run-%: $(BUILD)/% FORCE
	@echo '== $*'
	@$(RUNNER) $<

$(EXAMPLES:%=$(BUILD)/%): $(BUILD)/%: %.c $(BUILD)/lib/liblariat.a \
		$$(addprefix $(BUILD)/,$$(addsuffix .h,$$(call models_of,$$*.c)))
	$(CC) $(WARNINGS) $(CFLAGS) -I$(BUILD)/include -I$(BUILD) $< -L$(BUILD)/lib -llariat \
	    $$(sed -n 's/^Libs:.*-llariat//p' $(BUILD)/lib/pkgconfig/lariat.pc) -o $@

$(BUILD)/%.h: $$(wildcard models/$$*.*) $(LARIAT)
	@mkdir -p $(@D)
	$(LARIAT) compile $< -o $@

$(BUILD)/lib/liblariat.a: FORCE
	@$(MAKE) -s -C ../ffi install PREFIX=$(BUILD) PROFILE=$(PROFILE)

$(LARIAT): FORCE
	@$(CARGO) build -p lariat --profile $(PROFILE)

.PHONY: FORCE
