cmake_minimum_required(VERSION 3.25)
project(crates CXX)
find_package(Tandem 1 REQUIRED)
find_package(box2d REQUIRED)
enable_testing()

tandem_game(crates TITLE "Crates" COVER cover.svg
            DESCRIPTION "Drag, stack and throw crates and balls in a shared pit."
            SERVER server.hpp crates::CratesServer
            VIEW view.hpp crates::View
            OUTSIDE physics.hpp crates::Physics LIBRARIES box2d::box2d
            TESTS test.cpp)
