# Builds the Cocos project whenever a source changes. Add `include gameabc2cocos.mk` to a
# Makefile, then run `make cocos` or make your own targets depend on $(COCOS_STAMP).

# The binary that npm installed here, which spares starting Node, or else the one on the PATH.
GAMEABC2COCOS ?= $(firstword $(wildcard node_modules/@gameabc2cocos/*/bin/gameabc2cocos*) gameabc2cocos)
COCOS_CONFIG ?= build-config.toml
COCOS_STAMP ?= .cocos.stamp

.PHONY: cocos cocos-check cocos-clean

cocos: $(COCOS_STAMP)

# Under `make -j`, a recipe that starts with + may share the jobserver. But `make -n` and `make -q`
# run such a recipe too, so the + is left off for them.
COCOS_SHARE = $(if $(findstring n,$(firstword -$(MAKEFLAGS)))$(findstring q,$(firstword -$(MAKEFLAGS))),,+)

$(COCOS_STAMP): $(COCOS_CONFIG)
	$(COCOS_SHARE)$(GAMEABC2COCOS) build --config $(COCOS_CONFIG) --stamp $@ --depfile $@.d

cocos-check:
	$(GAMEABC2COCOS) check --config $(COCOS_CONFIG)

cocos-clean:
	$(GAMEABC2COCOS) clean --config $(COCOS_CONFIG)

-include $(COCOS_STAMP).d
