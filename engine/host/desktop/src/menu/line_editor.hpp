#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace tandem::detail::desktop {

enum class Motion : std::uint8_t { back, forward, word_back, word_forward, home, end };

/// One line of well-formed UTF-8 without control characters, with a caret and a selection. It
/// never splits what reads as one character.
class LineEditor {
 public:
  explicit LineEditor(std::size_t max_bytes, std::string_view text = {}) : max_bytes_(max_bytes) {
    insert(text);
  }

  const std::string& text() const { return text_; }
  std::size_t caret() const { return caret_; }
  std::size_t selection_start() const { return std::min(caret_, anchor_); }
  std::size_t selection_end() const { return std::max(caret_, anchor_); }
  std::string selection() const {
    return text_.substr(selection_start(), selection_end() - selection_start());
  }
  /// What an input method is still putting together.
  const std::string& composition() const { return composition_; }

  /// Takes any bytes, in place of the selection. What does not fit is left out.
  void insert(std::string_view text);
  void compose(std::string_view text);
  void replace(std::string_view text);
  /// Erases the selection; or if there is none, what the motion passes.
  void erase(Motion motion);
  void move(Motion motion, bool select = false);
  /// `index` is between two characters.
  void place(std::size_t index, bool select = false);
  void select_all();

 private:
  std::size_t destination(Motion motion) const;

  std::size_t max_bytes_;
  std::string text_;
  std::string composition_;
  std::size_t caret_ = 0;
  std::size_t anchor_ = 0;
};

/// Where the character before `index` starts, and where the one after it ends.
std::size_t character_before(std::string_view text, std::size_t index);
std::size_t character_after(std::string_view text, std::size_t index);

}  // namespace tandem::detail::desktop
