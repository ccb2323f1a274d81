cmake_minimum_required(VERSION 3.25)
project(duel CXX)
find_package(Tandem 1 REQUIRED)

tandem_game(duel TITLE "Duel" DESCRIPTION "Fly, aim and shoot. Three hits sink a ship."
            COVER cover.svg SERVER server.hpp duel::DuelServer VIEW view.hpp duel::DuelView)
