#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <tandem/rules.hpp>

namespace towers {
using namespace tandem;

TANDEM_ENUM(EnemyKind, ant, roach, mite, beetle, spider, spiderling, cricket, ladybird, moth, snail,
            stag, queen, hornet, goliath)

enum class Trick : std::uint8_t {
  none,
  split,  ///< It leaves `amount` of its young when it dies.
  // These happen every `period`.
  brood,   ///< It lays `amount` of its young.
  heal,    ///< A few of those near it gain `amount` times its own full health.
  regrow,  ///< It gains that itself.
  dash,    ///< For a moment it is `amount` times as fast.
};

struct EnemyType {
  std::string_view name;
  std::string_view text;
  double health = 0;
  double speed = 0;
  double radius = 0;
  double worth = 0;    ///< Its share of a wave's size, and the experience that it drops.
  int first_wave = 0;  ///< 0: waves never draw it by chance.
  int lives = 1;       ///< What its leak costs.
  double armour = 0;   ///< Taken off every hit.
  bool boss = false;
  bool never_chilled = false;
  bool never_burnt = false;
  Trick trick = Trick::none;
  double amount = 0;
  double period = 0;
  EnemyKind young{};
};

/// In the order of EnemyKind.
// clang-format off
inline constexpr std::array enemy_types{
    EnemyType{.name = "Ant", .text = "Plain, and never alone",
              .health = 22, .speed = 1.6, .radius = 0.26, .worth = 1, .first_wave = 1},
    EnemyType{.name = "Roach", .text = "Fast",
              .health = 15, .speed = 3, .radius = 0.25, .worth = 1, .first_wave = 2},
    EnemyType{.name = "Mite", .text = "Comes in swarms",
              .health = 8, .speed = 2, .radius = 0.15, .worth = 0.4, .first_wave = 3},
    EnemyType{.name = "Beetle", .text = "Armoured: small hits do little",
              .health = 48, .speed = 1.2, .radius = 0.33, .worth = 2.5, .first_wave = 4, .armour = 5},
    EnemyType{.name = "Spider", .text = "Splits into three",
              .health = 46, .speed = 1.4, .radius = 0.33, .worth = 3, .first_wave = 6,
              .trick = Trick::split, .amount = 3, .young = EnemyKind::spiderling},
    EnemyType{.name = "Spiderling", .text = "Small and quick",
              .health = 9, .speed = 2.2, .radius = 0.17, .worth = 0.2},
    EnemyType{.name = "Cricket", .text = "Leaps ahead",
              .health = 30, .speed = 1.3, .radius = 0.29, .worth = 1.6, .first_wave = 7,
              .trick = Trick::dash, .amount = 5, .period = 3},
    EnemyType{.name = "Ladybird", .text = "Heals the bugs near it",
              .health = 50, .speed = 1.45, .radius = 0.3, .worth = 3, .first_wave = 8,
              .trick = Trick::heal, .amount = 0.2, .period = 2.5},
    EnemyType{.name = "Moth", .text = "Loves a flame, and never burns",
              .health = 34, .speed = 2, .radius = 0.3, .worth = 1.8, .first_wave = 11,
              .never_burnt = true},
    EnemyType{.name = "Snail", .text = "Mends itself, and cannot be slowed",
              .health = 150, .speed = 0.9, .radius = 0.37, .worth = 5, .first_wave = 12, .lives = 2,
              .never_chilled = true, .trick = Trick::regrow, .amount = 0.08, .period = 2.5},
    EnemyType{.name = "Stag King", .text = "Boss: heavily armoured",
              .health = 330, .speed = 0.9, .radius = 0.58, .worth = 30, .lives = 5, .armour = 3,
              .boss = true},
    EnemyType{.name = "Brood Queen", .text = "Boss: lays mites as she goes",
              .health = 620, .speed = 0.85, .radius = 0.62, .worth = 100, .lives = 8, .boss = true,
              .trick = Trick::brood, .amount = 2, .period = 3, .young = EnemyKind::mite},
    EnemyType{.name = "Hornet Duke", .text = "Boss: dashes",
              .health = 620, .speed = 1, .radius = 0.58, .worth = 100, .lives = 8, .boss = true,
              .trick = Trick::dash, .amount = 6, .period = 4},
    EnemyType{.name = "Goliath", .text = "Boss: armoured, and full of beetles",
              .health = 620, .speed = 0.8, .radius = 0.72, .worth = 200, .lives = 12, .armour = 6,
              .boss = true, .trick = Trick::split, .amount = 4, .young = EnemyKind::beetle},
};
// clang-format on

constexpr const EnemyType& type_of(EnemyKind kind) {
  return enemy_types[static_cast<std::size_t>(kind)];
}

}  // namespace towers
