#pragma once

#include <array>
#include <string_view>

namespace planets {

inline constexpr std::array<std::string_view, 48> bot_names{
    "Achilles", "Aeolus",   "Ajax",    "Andromeda", "Arachne",  "Ariadne",  "Atalanta", "Atlas",
    "Boreas",   "Calliope", "Calypso", "Cassandra", "Castor",   "Charon",   "Chiron",   "Circe",
    "Daedalus", "Daphne",   "Echo",    "Electra",   "Eris",     "Hecate",   "Hector",   "Helios",
    "Hypnos",   "Icarus",   "Iris",    "Jason",     "Medea",    "Medusa",   "Midas",    "Morpheus",
    "Nemesis",  "Nestor",   "Nyx",     "Odysseus",  "Orion",    "Orpheus",  "Pandora",  "Penelope",
    "Perseus",  "Pollux",   "Psyche",  "Selene",    "Sisyphus", "Tantalus", "Theseus",  "Zephyr"};

}  // namespace planets
