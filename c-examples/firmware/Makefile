# Runs the example firmware under QEMU, and compares what it prints with a run on this computer.
#
#   make [CORES="m0 m4 rv32"]
#   make log [CORES=m4]      the same with defmt, decoded by defmt-print
#   make proof               link every function of lariat.h with no panic handler or allocator

run:
include boards.mk

SOURCES := main.c monitors.c sets.c checks.c print.c
INPUTS := $(SOURCES) demo.h $(BOARD_FILES) $(patsubst %,$(GENERATED)/%.h,door nesting battery radio)

.PHONY: run log proof
run: $(CORES:%=run-%)
log: $(CORES:%=log-%)
proof: $(CORES:%=proof-%)

run-%: $(BUILD)/%.elf $(BUILD)/host.txt FORCE
	@$(call emulate,$*) $< > $(BUILD)/$*.txt; status=$$?; \
	    diff $(BUILD)/host.txt $(BUILD)/$*.txt && [ $$status = 0 ]
	@echo '$*: the same as the host'

log-%: $(BUILD)/%-defmt.elf FORCE
	@cd $(BUILD) && $(call emulate,$*) $(<F) > /dev/null && defmt-print -e $(<F) < defmt.bin

$(BUILD)/host.txt: $(INPUTS) $(BUILD)/host/lib/liblariat.a
	@$(CC) $(WARNINGS) -O2 -I$(GENERATED) $(SOURCES) board/host.c -o $(BUILD)/host/demo \
	    $$(PKG_CONFIG_PATH=$(BUILD)/host/lib/pkgconfig pkg-config --cflags --libs lariat)
	@$(BUILD)/host/demo > $@; status=$$?; cat $@; exit $$status

$(BUILD)/%-defmt.elf: $(INPUTS) $(BUILD)/%-defmt/lib/liblariat.a
	@$(call link,$*,$(BUILD)/$*-defmt,$(SOURCES) -Tdefmt.x)

$(BUILD)/%.elf: $(INPUTS) $(BUILD)/%/lib/liblariat.a
	@$(call link,$*,$(BUILD)/$*,$(SOURCES))

proof-%: $(BUILD)/%/lib/liblariat.a FORCE
	@$(call link_alone,$*,$(FUNCTIONS),$<,$(BUILD)/$*/proof.elf)
	@echo '$*: none of $(words $(FUNCTIONS)) functions can panic or allocate'
