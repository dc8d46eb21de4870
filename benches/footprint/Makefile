# The footprint report: flash, RAM, stack and instructions on each core, beside the peers.
#
#   make [CORES="m0 m4 rv32"]   print it, and fail if a figure of Lariat's has grown
#   make record                 accept the figures into recorded.tsv
#   make sets, record-sets      the same for sets of requirements, on the traces in LARIAT_CORPUS
#   make detail-sets            print those with a row for each property of Timescales
#   make side-by-side           link and run Lariat beside another Rust library

check:
include ../../c-examples/firmware/boards.mk

SUBJECTS := step run step_301_states run_301_states wide_step counter_step mealy_step \
	load load_301_states load_256_letters accepted rejected_path search c_table
RUST_PEERS := regex_automata r2u2_core
# Neither builds for the Cortex-M0, which has no compare-and-swap.
PEER_CORES := $(filter-out m0,$(CORES))
MODELS := $(addprefix $(GENERATED)/,deadline.h patient.h broad.h wide.h nesting.h echo.h)
# The calls for sets are measured together, by sets.py.
ALONE := $(filter-out lariat_set_% lariat_wide_set_%,$(FUNCTIONS))
results = $(foreach core,$1,$(addprefix $(BUILD)/$(core)/footprint/,$2))

.PHONY: check record side-by-side
check record: $(call results,$(CORES),empty.out $(SUBJECTS:=.out) $(ALONE:=.alone)) \
		$(call results,$(PEER_CORES),$(RUST_PEERS:=.out))
	@python3 footprint.py $@ $(BUILD) '$(CORES)' '$(SUBJECTS) $(RUST_PEERS)'

SET_PROGRAMS := $(foreach family,set wide_set,$(addprefix $(family)-,step_at tick step))

.PHONY: sets record-sets detail-sets
sets record-sets detail-sets: $(call results,$(CORES),sets.command $(SET_PROGRAMS:=.program)) $(LARIAT)
	@python3 -B sets.py $(@:-sets=) $(BUILD) '$(CORES)' $(LARIAT)

side-by-side: $(call results,$(PEER_CORES),side_by_side.out)
	@echo 'Lariat runs beside another Rust library on $(PEER_CORES)'

# The letters of the deadline properties must be numbered as the peers' are.
$(GENERATED)/deadline.h $(GENERATED)/patient.h: COMPILE_FLAGS := --ap req,ack
$(GENERATED)/broad.h: COMPILE_FLAGS := --ap req,ack,a,b,c,d,e,f
$(GENERATED)/wide.h: COMPILE_FLAGS := --ap req,ack,a0,a1,a2,a3,a4,a5,a6,a7,a8,a9,a10,a11,a12,a13

set_functions = $(addprefix lariat_$(word 1,$1)_,model_load monitor_init monitor_$(word 2,$1))

define core_rules
$1.peers := $(CARGO_TARGET_DIR)/peers/$($1.target)/mcu/libpeers.a

$$($1.peers): FORCE
	@cd peers && $(CARGO) build -q --locked --profile mcu --target $($1.target) \
	    --target-dir "$(abspath $(CARGO_TARGET_DIR))/peers"

# Measured like Lariat, without Rust's own memcpy. The side-by-side test takes the whole archive.
$(BUILD)/$1/peers.o: $$($1.peers) | $(BUILD)/$1/lib/liblariat.a
	@$(AR) p $$< $$$$($(AR) t $$< | grep ^peers) > $$@
$(call results,$1,$(RUST_PEERS:=.elf)): $(BUILD)/$1/peers.o
$(call results,$1,side_by_side.elf): $$($1.peers)

$(BUILD)/$1/footprint/%.elf: harness.c subjects.h print.h $(BOARD_FILES) $(MODELS) $(BUILD)/$1/lib/liblariat.a
	@mkdir -p $$(@D)
	@$$(call link,$1,$(BUILD)/$1,-DSUBJECT_$$* harness.c $$(filter %peers.o %peers.a,$$^))

$(BUILD)/$1/footprint/%.out: $(BUILD)/$1/footprint/%.elf
	@$$(call emulate,$1) $$< -singlestep -d exec,nochain -D $$(@:.out=.log) > $$@

$(BUILD)/$1/footprint/sets.command: sets.c print.h $(BOARD_FILES) $(BUILD)/$1/lib/liblariat.a
	@mkdir -p $$(@D)
	@$$(call link,$1,$(BUILD)/$1,sets.c)
	@mv $$@ $$(@:.command=.elf)
	@echo '$$(subst </dev/null,,$$(call emulate,$1)) $$(@:.command=.elf) -icount shift=10' > $$@

# FAMILY-CALL.program has what it takes to load a set, start its monitor and make that call.
$(BUILD)/$1/footprint/%.program: $(BUILD)/$1/lib/liblariat.a
	@mkdir -p $$(@D)
	@$$(call link_alone,$1,$$(call set_functions,$$(subst -, ,$$*)),$$<,$$@)

$(BUILD)/$1/footprint/%.alone: $(BUILD)/$1/lib/liblariat.a
	@mkdir -p $$(@D)
	@$$(call link_alone,$1,$$*,$$<,$$@)
endef
$(foreach core,$(CORES),$(eval $(call core_rules,$(core))))
