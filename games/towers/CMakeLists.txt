tandem_game(towers TITLE "Towers"
            DESCRIPTION "Guard the honey with your friends, and race them for every level."
            COVER cover.svg
            SERVER server.hpp towers::TowersServer
            VIEW view.hpp towers::TowersView)

if(TANDEM_TESTS)
  add_subdirectory(tests)
endif()
