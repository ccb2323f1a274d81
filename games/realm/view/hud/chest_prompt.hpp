#pragma once

#include <array>
#include <string_view>

#include "buttons.hpp"
#include "layout.hpp"
#include "situation.hpp"
#include "words.hpp"

namespace realm::hud {

/// Beside the button that opens it, or over the chest itself where a key does.
inline void draw_chest_prompt(const Situation& s, const Layout& layout, Canvas& canvas,
                              Buttons& buttons) {
  const Chest* chest = s.chest();
  if (chest == nullptr) return;
  constexpr std::array<std::string_view, 3> prompts{"E  Open", "Open chest", "Y  Open"};
  const Vec at = layout.touch ? layout.menu_button(0).centre() - Vec{72, 0}
                              : canvas.to_screen(chest->pos + Vec{0, 0.5}) + Vec{0, 14};
  strip(canvas.screen(), at, word_for(layout.device, prompts),
        {.size = 13, .colour = ink::gold, .bold = true});
  if (layout.touch) buttons.add(Box::centred(at, {100, 44}), {Deed::pack});
}

}  // namespace realm::hud
