# What the Makefiles share: where things are built, and the `lariat` command.

# Make cannot keep a blank in the name of a target, so a path that would have one stays relative.
located = $(if $(word 2,$(abspath $1)),$1,$(abspath $1))
ROOT := $(call located,$(dir $(lastword $(MAKEFILE_LIST)))..)
CARGO ?= cargo
CARGO_TARGET_DIR ?= $(ROOT)/target
export CARGO_TARGET_DIR
# The Cargo profile of whatever runs on this computer.
HOST_PROFILE ?= $(or $(PROFILE),release)
WARNINGS := -std=c99 -Wall -Wextra -Wpedantic
SOURCE_DIR ?= .
MODEL_DIRS := $(SOURCE_DIR)/models $(ROOT)/c-examples/models
GENERATED := $(CARGO_TARGET_DIR)/models

# $(call install,prefix): installs the library. The paths must hold from another directory.
install = $(MAKE) -s -C $(ROOT)/ffi install PREFIX="$(abspath $1)" \
	CARGO_TARGET_DIR="$(abspath $(CARGO_TARGET_DIR))"

.SECONDARY:
.SECONDEXPANSION:
.DELETE_ON_ERROR:
.PHONY: FORCE

ifndef LARIAT
LARIAT := $(CARGO_TARGET_DIR)/$(HOST_PROFILE:dev=debug)/lariat
$(LARIAT): FORCE
	@$(CARGO) build -p lariat --profile $(HOST_PROFILE) --manifest-path $(ROOT)/Cargo.toml
endif

# The door's monitor is learned: its requirements play the black box.
$(GENERATED)/door.hoa: $(ROOT)/c-examples/models/door.ltl $(LARIAT)
	@mkdir -p $(@D)
	$(LARIAT) learn weak --target $< --alphabet calibrate,open,close,move,stop -o $@

$(GENERATED)/door.h: $(GENERATED)/door.hoa
	$(LARIAT) compile $< -o $@

$(GENERATED)/%.h: $$(wildcard $$(addsuffix /$$*.*,$(MODEL_DIRS))) $(LARIAT)
	@mkdir -p $(@D)
	$(LARIAT) compile $< $(COMPILE_FLAGS) -o $@
