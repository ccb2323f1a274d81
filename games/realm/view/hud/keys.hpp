#pragma once

#include <array>
#include <utility>

#include "buttons.hpp"

namespace realm::hud {

struct Binding {
  Key key;
  Action action;
};

/// The keys and gamepad buttons that mean the same whatever is open. Steering has those that move
/// the hero.
inline constexpr std::array<Binding, 18> bindings{{
    {Key::digit1, {Deed::tool, 0}},
    {Key::digit2, {Deed::tool, 1}},
    {Key::digit3, {Deed::tool, 2}},
    {Key::digit4, {Deed::tool, 3}},
    {Key::digit5, {Deed::tool, 4}},
    {Key::q, {Deed::drink}},
    {Key::e, {Deed::pack}},
    {Key::i, {Deed::pack}},
    {Key::pad_north, {Deed::pack}},
    {Key::m, {Deed::map}},
    {Key::pad_select, {Deed::map}},
    {Key::tab, {Deed::boards}},
    {Key::pad_start, {Deed::boards}},
    {Key::enter, {Deed::chat}},
    {Key::t, {Deed::chat}},
    {Key::c, {Deed::locate}},
    {Key::escape, {Deed::close}},
    {Key::pad_east, {Deed::close}},
}};

inline constexpr std::array<std::pair<Key, Vec>, 4> arrows{
    {{Key::left, {-1, 0}}, {Key::right, {1, 0}}, {Key::up, {0, -1}}, {Key::down, {0, 1}}}};

}  // namespace realm::hud
