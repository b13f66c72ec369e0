"""seeds.py FOLDER: writes a starting corpus for each fuzzer."""

import shutil
import sys
from pathlib import Path

import numpy as np
import tifffile
from PIL import Image

WORDS = {
    "cells": ["3,4", "x=1,y=-2", "row:-1", "col:2", "value:S", "highest", "0,0 (0, 1) [1,1]", "X=wall a..z=0..25"],
    "moves": ["E,S,SE", "0,1 2,-1", "(0,1),(2,-1)", "knight 8", "north-east down", ".=S ^=SW,SE #=wall X="],
    "numbers": ["1e9+7", "2^64-59", "119*2**23+1", "2.5e3", "1_000", "1.5GiB"],
    "expressions": [
        "0<=y<=2x, x>=0 or not abs(x-y)>2",
        "1/3 if move in 'NE' else 2.5e-1**x",
        "[[1,2],[3,4]][x][y%2] | 1 << ord('ab'[x]) - 97",
        "(x,y) not in ((0,0),(1,2)) and 'A' < move",
        "s=0->max(x, y//3, gcd(x,~y)) ^ sign(-x) >> 1 & 0xF",
    ],
    "inequalities": ["0<=y<=n,x>=0", "x>=0 or 3y<2*x+1", "(3n,*)", "n-k,2k", "x=y and y≥1e3"],
}


def main(folder):
    for name, words in WORDS.items():
        (folder / name).mkdir(parents=True, exist_ok=True)
        for index, word in enumerate(words):
            (folder / name / f"seed{index}").write_text(word)
    files = folder / "files"
    shutil.copytree(Path(__file__).parents[2] / "examples", files, dirs_exist_ok=True)
    heights = np.arange(12).reshape(3, 4)
    np.save(files / "big-endian.npy", heights.astype(">i4"))
    np.save(files / "letters.npy", np.array(["..#", "..."]))
    tifffile.imwrite(files / "strips.tif", heights.astype("f4"), extratags=[(42113, "s", 0, "5")])
    tifffile.imwrite(files / "tiles.tif", heights.astype("i2"), tile=(16, 16), compression="zlib")
    for mode in ["1", "L", "P", "RGBA"]:
        Image.fromarray(heights.astype("u1")).convert(mode).save(files / f"{mode}.png")
        Image.fromarray(heights.astype("u1")).convert(mode).save(files / f"{mode}.tif")
    (files / "raw.pbm").write_bytes(b"P4 9 2\n\1\2\0\0")
    (files / "grass").write_text("north: 6\nsouth: 0\neast: 9\nwest: 0\nrows: 1\ncols: 3\nmultiplier: 2\n9 * 7\n")
    (files / "labels").write_text('"","V1","V2"\n"1",9,NA\n"2",,4\n')
    (files / "drawing").write_text("  # \n    \n#   \n")
    (files / "plain.pgm").write_text("P2 # levels\n2 2 9\n9 0\n9 9\n")
    (files / "raw.pgm").write_bytes(b"P5 2 1 300\n\1\2\0\0")
    (files / "list").write_text('grid = [[0, 1.5], ["2", null]]\n')
    (files / "sheet").write_text('\ufeffTitle here\r\n\r\n"3,5";2;\r\n1e1;-4;\r\n')


if __name__ == "__main__":
    main(Path(sys.argv[1]))
