cmake_minimum_required(VERSION 3.25)
project(clubhouse CXX)
find_package(Tandem 1 REQUIRED)
if(NOT TARGET duel)
  add_subdirectory(../duel duel EXCLUDE_FROM_ALL)
endif()

add_executable(clubhouse main.cpp)
tandem_embed(clubhouse GAMES duel)
