tandem_game(lantern SERVER server.hpp lantern::LanternServer VIEW view.hpp lantern::LanternView)
