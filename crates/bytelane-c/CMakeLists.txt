# bytelane::bytelane is the archive and its header, and bytelane_link(TARGET) links it.
# bytelane::cuda is a header alone, so a project that links nothing else needs no Rust.
cmake_minimum_required(VERSION 3.19...3.31)
project(bytelane LANGUAGES NONE)

# Before CMake 3.21, a new cache entry would hide the variable that the user has set.
function(_bytelane_setting name default type about)
    if(NOT DEFINED ${name})
        set(${name} "${default}" CACHE ${type} "${about}")
    endif()
endfunction()
_bytelane_setting(BYTELANE_GROUPS "" STRING "The groups of functions to build, such as mask;div. Empty builds all")
_bytelane_setting(BYTELANE_RUST_TARGET "" STRING "Rust's name for the target, if not the one that the compiler's flags imply")
_bytelane_setting(BYTELANE_SMALL "" STRING "ON optimises for size and OFF for speed. Empty follows the compiler's -Os")
_bytelane_setting(BYTELANE_AEABI OFF BOOL "Also stand in for the compiler's 32-bit division, on a Cortex-M0")
_bytelane_setting(BYTELANE_CARGO_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo" PATH "Where cargo builds")
mark_as_advanced(BYTELANE_CARGO_DIR)

add_library(bytelane_cuda INTERFACE)
add_library(bytelane::cuda ALIAS bytelane_cuda)
target_include_directories(bytelane_cuda SYSTEM INTERFACE include)

# The command depends on the flags of the targets that link the archive, so it is chosen last of all.
include(cmake/flags.cmake)
include(cmake/command.cmake)
cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _bytelane_choose_command)

set(folder "${CMAKE_CURRENT_BINARY_DIR}/archive")
file(MAKE_DIRECTORY "${folder}")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS
    include/*.h src/*.rs ../bytelane/src/*.rs ../catalog/src/*.rs ../tools/archive/src/*.rs)
# Make's job server is closed to a custom command, and cargo would warn of that.
add_custom_command(
    OUTPUT "${folder}/libbytelane.a"
    BYPRODUCTS "${folder}/bytelane.h" "${folder}/bytelane_cuda.h" "${folder}/bytelane_lvgl.h"
    COMMAND "${CMAKE_COMMAND}" -E env --unset=MAKEFLAGS "CARGO_TARGET_DIR=${BYTELANE_CARGO_DIR}"
        "$<GENEX_EVAL:$<TARGET_PROPERTY:bytelane_archive,BYTELANE_COMMAND>>" "${folder}"
    DEPENDS ${sources} ../../Cargo.lock
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Building bytelane with cargo"
    COMMAND_EXPAND_LISTS USES_TERMINAL VERBATIM
)
add_custom_target(bytelane_archive DEPENDS "${folder}/libbytelane.a")

add_library(bytelane STATIC IMPORTED GLOBAL)
add_library(bytelane::bytelane ALIAS bytelane)
add_dependencies(bytelane bytelane_archive)
set_target_properties(bytelane PROPERTIES IMPORTED_LOCATION "${folder}/libbytelane.a")
# The archive's copy of the header refuses flags for a smaller core. Until it is made, editors find the other.
target_include_directories(bytelane INTERFACE "${folder}" "${CMAKE_CURRENT_SOURCE_DIR}/include")

# On a hosted system the archive is one object, so the linker must drop the functions that are not called.
if(APPLE)
    target_link_options(bytelane INTERFACE LINKER:-dead_strip)
elseif(NOT MSVC)
    target_link_options(bytelane INTERFACE LINKER:--gc-sections)
endif()

# CMake refuses target_link_libraries with a keyword on a target that has had one without, and the
# reverse. This suits both.
function(bytelane_link target)
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES bytelane::bytelane)
    set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES bytelane::bytelane)
endfunction()
