cmake_minimum_required(VERSION 3.25)
project(duel-sdl CXX)
find_package(Tandem 1 REQUIRED)
find_package(SDL2 REQUIRED)

add_executable(duel-sdl main.cpp)
target_link_libraries(duel-sdl PRIVATE tandem::client SDL2::SDL2)
