# make -f bench/baselines/Makefile OUT=build/baselines
HERE := $(dir $(lastword $(MAKEFILE_LIST)))
OUT ?= baselines
BUILD = mkdir -p $(OUT) && $(CXX) -std=c++20 -O3 -march=native -static $< -o $@
NAMES := arrows_mod arrows_exact commute_mod downhill downhill_exact jump jump_exact \
         central quadrant_walks make_input walls walls_exact share enumerate binomial tables measure floor \
         plain plain_exact plain_approx lattice lattice_exact lattice_approx

all: $(addprefix $(OUT)/,$(NAMES))

$(OUT)/%: $(HERE)%.cpp $(wildcard $(HERE)*.hpp)
	$(BUILD) -lgmpxx -lgmp

$(OUT)/%_exact: $(HERE)%.cpp $(wildcard $(HERE)*.hpp)
	$(BUILD) -DEXACT -lgmpxx -lgmp

$(OUT)/%_approx: $(HERE)%.cpp $(wildcard $(HERE)*.hpp)
	$(BUILD) -DAPPROX -lgmpxx -lgmp
