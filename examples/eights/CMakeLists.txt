cmake_minimum_required(VERSION 3.25)
project(eights CXX)
find_package(Tandem 1 REQUIRED)
enable_testing()

tandem_game(eights TITLE "Crazy Eights" COVER cover.svg
            DESCRIPTION "Match the suit or the rank, and be the first with no cards left."
            SERVER server.hpp eights::EightsServer
            VIEW view.hpp eights::View
            TESTS test.cpp)
