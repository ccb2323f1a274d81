tandem_game(gale TITLE "Gale" DESCRIPTION "Fly a kite. It has a planted bug."
            SERVER server.hpp gale::GaleServer VIEW view.hpp gale::GaleView)
