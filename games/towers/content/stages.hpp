#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include <tandem/rules.hpp>

// Lengths are in tiles, and times in seconds. The tile (x, y) has its centre at (x + ½, y + ½).
namespace towers {
using namespace tandem;

inline constexpr int field_width = 22;
inline constexpr int field_height = 13;

enum class Ground : std::uint8_t { soil, path, rock, water, tree };

/// Where nothing can be built.
struct Patch {
  Ground ground{};
  Cell corner;
  Cell size{1, 1};
};

/// The corners of a path: from just outside the field, along rows and columns, to the honey.
using Route = Array<Cell, 16>;

struct Stage {
  std::string_view name;
  std::string_view text;
  double toughness = 1;  ///< Scales every enemy's health.
  Array<Route, 2> routes;
  Array<Patch, 12> patches;
};

// clang-format off
inline constexpr std::array stages{
    Stage{.name = "Meadow", .text = "One path with many bends",
          .routes = {{{-1, 2}, {6, 2}, {6, 6}, {2, 6}, {2, 10}, {10, 10}, {10, 2}, {15, 2},
                      {15, 10}, {19, 10}, {19, 5}}},
          .patches = {{Ground::tree, {20, 0}, {2, 2}}, {Ground::rock, {8, 0}},
                      {Ground::rock, {0, 12}}, {Ground::rock, {13, 7}},
                      {Ground::water, {12, 12}, {3, 1}}}},
    Stage{.name = "Pond", .text = "Long straights, and little room inside", .toughness = 1.2,
          .routes = {{{-1, 11}, {19, 11}, {19, 1}, {3, 1}, {3, 8}, {16, 8}, {16, 4}, {13, 4}}},
          .patches = {{Ground::water, {5, 3}, {6, 4}}, {Ground::water, {11, 5}, {3, 2}},
                      {Ground::rock, {17, 9}}, {Ground::rock, {1, 4}}, {Ground::rock, {21, 6}},
                      {Ground::tree, {0, 0}, {2, 2}}}},
    Stage{.name = "Orchard", .text = "Two short paths that meet late", .toughness = 1.3,
          .routes = {{{-1, 2}, {4, 2}, {4, 4}, {8, 4}, {8, 1}, {13, 1}, {13, 6}, {17, 6}, {17, 3},
                      {20, 3}, {20, 9}},
                     {{-1, 10}, {4, 10}, {4, 8}, {8, 8}, {8, 11}, {13, 11}, {13, 6}, {17, 6},
                      {17, 3}, {20, 3}, {20, 9}}},
          .patches = {{Ground::tree, {1, 5}, {2, 2}}, {Ground::tree, {10, 5}, {2, 2}},
                      {Ground::tree, {15, 10}, {2, 2}}, {Ground::tree, {15, 0}, {2, 2}},
                      {Ground::rock, {6, 6}}, {Ground::rock, {19, 12}}}},
};
// clang-format on

}  // namespace towers
