tandem_game(duel TITLE "Duel" DESCRIPTION "Fly, aim and shoot. Three hits sink a ship."
            COVER cover.svg SERVER server.hpp duel::DuelServer VIEW view.hpp duel::DuelView)
