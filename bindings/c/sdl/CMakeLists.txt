cmake_minimum_required(VERSION 3.16)
project(meadow C)

find_package(surefoot 0.1 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(SDL REQUIRED IMPORTED_TARGET sdl2>=2.0.18 SDL2_image)

add_executable(meadow main.c rules.c view.c)
target_compile_features(meadow PRIVATE c_std_99)
target_link_libraries(meadow PRIVATE surefoot::static PkgConfig::SDL)
