tandem_game(towers TITLE "Towers"
            DESCRIPTION "Guard the honey with your friends, and race them for every level."
            SERVER server.hpp towers::TowersServer
            VIEW view.hpp towers::TowersView)
