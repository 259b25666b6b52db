cmake_minimum_required(VERSION 3.16)
project(first C)

find_package(rgm 2 QUIET)
if(rgm_FOUND)
  message(FATAL_ERROR "release ${rgm_VERSION} passes for release 2")
endif()
find_package(rgm 1.0 REQUIRED)
find_package(rgm 1.0 REQUIRED COMPONENTS shared static)

add_executable(first first.c)
target_link_libraries(first PRIVATE rgm::rgm)

add_executable(first-static first.c)
target_link_libraries(first-static PRIVATE rgm::static)
