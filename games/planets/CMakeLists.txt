tandem_game(planets TITLE "Planets"
            DESCRIPTION "Two teams of eight fight for a cluster of small worlds."
            SERVER server.hpp planets::PlanetsServer
            VIEW view.hpp planets::PlanetsView)
