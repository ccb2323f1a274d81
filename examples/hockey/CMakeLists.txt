cmake_minimum_required(VERSION 3.25)
project(hockey CXX)
find_package(Tandem 1 REQUIRED)
enable_testing()

tandem_game(hockey TITLE "Hockey" COVER cover.svg
            DESCRIPTION "Air hockey for four: guard your goal, and score in the other three."
            SERVER server.hpp hockey::HockeyServer
            VIEW view.hpp hockey::View
            TESTS test.cpp)
