#include "menu/line_editor.hpp"

#include <tandem/core/utf8.hpp>

namespace tandem::detail::desktop {
namespace {

/// Line breaks and tabs between words become one space.
std::string one_line(std::string_view text, std::size_t max_bytes) {
  std::string line;
  bool gap = false;
  for (const char byte : text) {
    // A little more than fits, so that the cut sees the whole of the last character.
    if (line.size() > max_bytes + 64) break;
    if (static_cast<unsigned char>(byte) < ' ' || byte == '\x7f') {
      gap = !line.empty();
      continue;
    }
    if (gap) line += ' ';
    gap = false;
    line += byte;
  }
  return std::string(utf8_prefix(line, max_bytes));
}

}  // namespace

std::size_t character_before(std::string_view text, std::size_t index) {
  return index == 0 ? 0 : utf8_prefix(text, index - 1).size();
}

std::size_t character_after(std::string_view text, std::size_t index) {
  for (std::size_t end = index + 1; end < text.size(); ++end) {
    if (utf8_prefix(text, end).size() > index) return end;
  }
  return text.size();
}

void LineEditor::insert(std::string_view text) {
  const std::size_t start = selection_start();
  text_.erase(start, selection_end() - start);
  const std::string added = one_line(text, max_bytes_ - text_.size());
  text_.insert(start, added);
  place(start + added.size());
  composition_.clear();
}

void LineEditor::compose(std::string_view text) { composition_ = one_line(text, max_bytes_); }

void LineEditor::replace(std::string_view text) {
  select_all();
  insert(text);
}

void LineEditor::erase(Motion motion) {
  if (caret_ == anchor_) caret_ = destination(motion);
  insert("");
}

void LineEditor::move(Motion motion, bool select) {
  const bool collapses = !select && caret_ != anchor_;
  if (collapses && motion == Motion::back) return place(selection_start());
  if (collapses && motion == Motion::forward) return place(selection_end());
  place(destination(motion), select);
}

void LineEditor::place(std::size_t index, bool select) {
  caret_ = std::min(index, text_.size());
  if (!select) anchor_ = caret_;
}

void LineEditor::select_all() {
  anchor_ = 0;
  caret_ = text_.size();
}

std::size_t LineEditor::destination(Motion motion) const {
  std::size_t at = caret_;
  switch (motion) {
    case Motion::back: return character_before(text_, at);
    case Motion::forward: return character_after(text_, at);
    case Motion::word_back:
      while (at > 0 && text_[at - 1] == ' ') --at;
      while (at > 0 && text_[at - 1] != ' ') --at;
      return at;
    case Motion::word_forward:
      return std::min(text_.find(' ', text_.find_first_not_of(' ', at)), text_.size());
    case Motion::home: return 0;
    case Motion::end: return text_.size();
  }
  return at;
}

}  // namespace tandem::detail::desktop
