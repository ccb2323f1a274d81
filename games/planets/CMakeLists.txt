tandem_game(planets TITLE "Planets"
            DESCRIPTION "Two teams of eight fight for a cluster of small worlds."
            COVER cover.svg
            SERVER server.hpp planets::PlanetsServer
            VIEW view.hpp planets::PlanetsView)

tandem_test(planets LIBRARIES planets::rules
  SOURCES tests/combat_test.cpp tests/match_test.cpp tests/netcode_test.cpp tests/physics_test.cpp)
