cmake_minimum_required(VERSION 3.16)
project(first C)

find_package(PkgConfig REQUIRED)
pkg_check_modules(RGM REQUIRED IMPORTED_TARGET rgm>=1.0)

add_executable(first first.c)
target_link_libraries(first PRIVATE PkgConfig::RGM)
