# So that FetchContent needs no SOURCE_SUBDIR.
cmake_minimum_required(VERSION 3.19...3.31)
project(bytelane_checkout LANGUAGES NONE)
add_subdirectory(crates/bytelane-c)
