cmake_minimum_required(VERSION 3.25)
project(starter CXX)
find_package(Tandem 1 REQUIRED)
enable_testing()

tandem_game(starter TITLE "Starter" DESCRIPTION "Race for the gems." COVER cover.svg
            SERVER server.hpp game::MyServer
            VIEW view.hpp game::MyView
            TESTS test.cpp)
