# A user's project. `cargo xtask test c-cmake` copies it out of the checkout, with the sources from
# ../link, and says where bytelane is and where the flags go.
cmake_minimum_required(VERSION 3.19)
project(user C)
add_compile_options(-Wall -Wextra -Werror ${FOLDER_FLAGS})
add_link_options(${FOLDER_FLAGS})

include(FetchContent)
FetchContent_Declare(bytelane SOURCE_DIR "${CHECKOUT}")
FetchContent_MakeAvailable(bytelane)

add_executable(header_only EXCLUDE_FROM_ALL header_only.c ${STARTUP})
target_link_libraries(header_only PRIVATE bytelane::cuda)
if(HEADER_ONLY)
    return()
endif()

add_executable(helpers helpers.c ${STARTUP})
target_link_options(helpers PRIVATE LINKER:--cref,-Map=helpers.map)
if(BOARD_FLAGS)
    # As STM32CubeMX writes it: a library of settings, linked with no keyword.
    add_library(board INTERFACE)
    target_compile_options(board INTERFACE "$<$<COMPILE_LANGUAGE:C>:${BOARD_FLAGS}>")
    target_link_options(board INTERFACE ${BOARD_FLAGS})
    target_link_libraries(helpers board)
    bytelane_link(helpers)
else()
    target_link_libraries(helpers PRIVATE bytelane::bytelane)
endif()
target_compile_options(helpers PRIVATE ${OWN_FLAGS})

if(PLUGIN)
    add_library(plugin SHARED plugin.c)
    bytelane_link(plugin)
endif()
