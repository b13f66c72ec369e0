# make -f bench/baselines/Makefile OUT=build/baselines
HERE := $(dir $(lastword $(MAKEFILE_LIST)))
OUT ?= baselines
BUILD = mkdir -p $(OUT) && $(CXX) -std=c++20 -O3 -march=native -static $< -o $@
# Every source is a program, and some are built again for other kinds of number.
NAMES := $(basename $(notdir $(wildcard $(HERE)*.cpp))) \
         downhill_exact jump_exact walls_exact plain_exact plain_approx lattice_exact lattice_approx

all: $(addprefix $(OUT)/,$(NAMES))

$(OUT)/%: $(HERE)%.cpp $(wildcard $(HERE)*.hpp)
	$(BUILD) -lgmpxx -lgmp

$(OUT)/%_exact: $(HERE)%.cpp $(wildcard $(HERE)*.hpp)
	$(BUILD) -DEXACT -lgmpxx -lgmp

$(OUT)/%_approx: $(HERE)%.cpp $(wildcard $(HERE)*.hpp)
	$(BUILD) -DAPPROX -lgmpxx -lgmp
