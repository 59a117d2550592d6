std = "luajit+love"
max_line_length = 130
exclude_files = { "example/surefoot", "surefoot/declarations.lua" }
