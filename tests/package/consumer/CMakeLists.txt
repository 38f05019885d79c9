cmake_minimum_required(VERSION 4.4)
project(game C)

find_package(fovkit 0.1 REQUIRED)
add_executable(game first_view.c)
target_link_libraries(game fovkit::fovkit)
add_executable(game-static first_view.c)
target_link_libraries(game-static fovkit::static)
