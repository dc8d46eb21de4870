# Builds and installs the C library.
#
#   make install PREFIX=DIR [TARGET=triple] [DEFMT=level]
#   make release [OUT=DIR]   pack the command, the headers, CMake's package and every core's archive
#                            LARIAT=FILE packs a command that is already built
#   make licences            rewrite LICENSE-THIRD-PARTY (needs Python)
#   make headers             rewrite include/*.h (needs cbindgen)
#   make check-headers       fail if they are stale
#
# Make cannot keep a blank in the name of a target, so paths appear only in recipes, in quotes.

PREFIX ?= /usr/local
CARGO ?= cargo
# What Cargo builds. Its choice decides the dependencies' features.
SELECTION ?= -p lariat-ffi
CARGO_TARGET_DIR ?= $(abspath ../target)
export CARGO_TARGET_DIR

BARE_METAL := $(findstring -none,$(TARGET))
PROFILE ?= $(if $(BARE_METAL),mcu,release)
BUILT := $(CARGO_TARGET_DIR)/$(TARGET)/$(PROFILE:dev=debug)
VERSION := $(shell sed -n 's/^version = "\(.*\)"/\1/p' ../Cargo.toml)
TRIPLE = $(or $(TARGET),$(shell rustc -vV | sed -n 's/^host: //p'))
APPLE = $(findstring -apple,$(TRIPLE))

# `make -C` has changed directory, so a relative path counts from $PWD, where it was typed. Some
# shells also leave the `~` of `PREFIX=~/dir` as it is.
absolute = $(if $(filter /%,$(firstword $1)),$1,$(if $(filter ~ ~/%,$(firstword $1)),$(HOME)$(1:~%=%),$(or $(PWD),$(CURDIR))/$1))
DEST := $(call absolute,$(DESTDIR)$(PREFIX))
LIBDIR ?= lib

# The archive is one object with a section a function, so this drops what is not called.
DROP_UNUSED := -Wl,--gc-sections
ifdef BARE_METAL
HEADERS := lariat.h
LIBS := $(DROP_UNUSED)
else
HEADERS := lariat.h lariat_learn.h
LIBS = $(if $(APPLE),-Xlinker -dead_strip,$(DROP_UNUSED) -lpthread -ldl -lm)
# Before 1.0, each minor version has an interface of its own.
SHARED = liblariat$(if $(APPLE),.$(basename $(VERSION)).dylib,.so.$(basename $(VERSION)))
endif

.PHONY: archive install install-archive release licences fresh-headers headers check-headers

archive:
	$(if $(DEFMT),DEFMT_LOG=$(DEFMT)) $(CARGO) build $(SELECTION) --profile $(PROFILE) \
	    $(if $(TARGET),--target $(TARGET)) --features '$(FEATURES) $(if $(DEFMT),defmt)'

# Cargo's own archive would replace the program's memcpy and maths with Rust's, and would clash
# with any other Rust library. The one that is installed defines only Lariat's functions.
install-archive: archive
	mkdir -p "$(DEST)/$(LIBDIR)"
ifdef BARE_METAL
# Link-time optimisation has put all that is wanted in one member.
	cd "$(BUILT)" && $(AR) p liblariat_ffi.a $$($(AR) t liblariat_ffi.a | grep ^lariat_ffi) > lariat.o
	rm -f "$(DEST)/$(LIBDIR)/liblariat.a"
	$(AR) rcs "$(DEST)/$(LIBDIR)/liblariat.a" "$(BUILT)/lariat.o"
	touch -r "$(BUILT)/liblariat_ffi.a" "$(DEST)/$(LIBDIR)/liblariat.a"
	$(if $(DEFMT),cp "$$(ls -t "$(BUILT)"/build/defmt-*/out/defmt.x | head -1)" "$(DEST)/$(LIBDIR)")
else
	CC='$(CC)' AR='$(AR)' sh package/host-libraries "$(BUILT)" $(SHARED)
	cp -p "$(BUILT)/c/liblariat.a" "$(DEST)/$(LIBDIR)"
endif

# The linker's name for the shared library is kept apart, so that `-llariat` means the archive.
install: install-archive
	mkdir -p "$(DEST)/include" "$(DEST)/lib/pkgconfig" "$(DEST)/lib/cmake/lariat"
	cp -p $(addprefix ../include/,$(HEADERS)) "$(DEST)/include"
	cp -p package/lariat-archive.cmake package/lariat-monitor.cmake package/toolchain.c \
	    "$(DEST)/lib/cmake/lariat"
	$(call fill,pkgconfig,lariat.pc)
	$(call fill,cmake/lariat,lariat-config.cmake)
	$(call fill,cmake/lariat,lariat-config-version.cmake)
ifndef BARE_METAL
	mkdir -p "$(DEST)/lib/shared"
	rm -f "$(DEST)/lib/$(SHARED)"
	cp -p "$(BUILT)/c/$(SHARED)" "$(DEST)/lib"
	ln -sf ../$(SHARED) "$(DEST)/lib/shared/liblariat.$(if $(APPLE),dylib,so)"
	$(call fill,pkgconfig,lariat-shared.pc)
endif

fill = sed 's/@VERSION@/$(VERSION)/; s/@LIBS@/$(LIBS)/; s/@TRIPLE@/$(TRIPLE)/; s/@SHARED@/$(SHARED)/' \
	package/$2.in > "$(DEST)/lib/$1/$2"

TARGETS ?= thumbv6m-none-eabi thumbv7m-none-eabi thumbv7em-none-eabi thumbv7em-none-eabihf \
	thumbv8m.main-none-eabi thumbv8m.main-none-eabihf riscv32imac-unknown-none-elf
OUT ?= $(CARGO_TARGET_DIR)
STAGE := $(CARGO_TARGET_DIR)/lariat-$(VERSION)
RELEASE = $(call absolute,$(OUT))/lariat-$(VERSION)-$(TRIPLE).tar.gz

release:
	rm -rf "$(STAGE)"
	$(MAKE) install PREFIX="$(STAGE)" DESTDIR=
	for target in $(TARGETS); do \
	    $(MAKE) install-archive PREFIX="$(STAGE)" DESTDIR= TARGET=$$target LIBDIR=lib/$$target \
	        PROFILE=mcu || exit; \
	done
	$(if $(LARIAT),,$(CARGO) build -p lariat --profile $(PROFILE))
	mkdir -p "$(STAGE)/bin" "$(call absolute,$(OUT))"
	cp -p "$(or $(LARIAT),$(BUILT)/lariat)" "$(STAGE)/bin/lariat"
	cp -pR ../README.md ../CHANGELOG.md ../LICENSE-* ../docs "$(STAGE)"
	tar -czf "$(RELEASE).partial" -C "$(CARGO_TARGET_DIR)" lariat-$(VERSION)
	mv "$(RELEASE).partial" "$(RELEASE)"
	@echo "packed $(RELEASE)"

licences:
	python3 package/licences.py > ../LICENSE-THIRD-PARTY.partial
	mv ../LICENSE-THIRD-PARTY.partial ../LICENSE-THIRD-PARTY

# $(call header,GUARD,preamble,source,macros): prints a header.
header = echo '/* Generated by `make -C ffi headers`. */' && \
	printf '\n\#ifndef $1\n\#define $1\n\n' && cat $2 && echo && \
	cbindgen -q -c cbindgen.toml $3 > "$(FRESH).declarations" && sed "$(UNSIGNED)" "$(FRESH).declarations" && \
	for macros in $4; do echo && cat $$macros; done && printf '\n\#endif\n'
FRESH := $(CARGO_TARGET_DIR)/include
# Every constant is a uint32_t, and MISRA C forbids comparing one with a signed number.
UNSIGNED := s/^.define LARIAT_[A-Z0-9_]* [0-9][0-9]*$$/&u/

fresh-headers:
	@mkdir -p "$(FRESH)"
	@($(call header,LARIAT_H,headers/preamble.h,src/lib.rs,$(sort $(wildcard headers/*_macros.h)))) > "$(FRESH)"/lariat.h
	@($(call header,LARIAT_LEARN_H,headers/learn_preamble.h,src/learn.rs)) > "$(FRESH)"/lariat_learn.h

headers: fresh-headers
	cp "$(FRESH)"/*.h ../include

check-headers: fresh-headers
	@diff -ru ../include "$(FRESH)" || { echo 'The headers are stale: run make -C ffi headers'; exit 1; }
