#include <tandem/replica/wire/code_book.hpp>

#include <algorithm>

namespace tandem::detail {
namespace {

constexpr unsigned order_width = 4;

std::vector<LeafCode> first_guess(const Section& section) {
  std::vector<LeafCode> codes;
  codes.reserve(section.leaves.size());
  for (const Leaf& leaf : section.leaves) {
    const auto order = std::min(static_cast<std::uint8_t>(leaf.bits / 2), LeafCode::max_order);
    codes.push_back({.undrawn = leaf.draw_step == 0, .change_order = order});
  }
  for (const std::uint32_t i : section.tunable) {
    const Kind kind = section.leaves[i].kind;
    if (kind != Kind::real && kind != Kind::timer) continue;
    const std::uint8_t order = codes[i].change_order;
    const auto small = static_cast<std::uint8_t>(order / 2);
    codes[i] = {
        .moving = true, .change_order = small, .residual_order = small, .rate_order = order};
  }
  return codes;
}

}  // namespace

CodeBook::CodeBook(const Section& section) : section_(&section), leaves_(first_guess(section)) {
  sort_leaves();
}

void CodeBook::reserve() {
  const std::size_t hot = std::min(section_->tunable.size(), most_hot);
  moving_.reserve(section_->tunable.size());
  hot_.reserve(hot);
  cold_and_moving_.reserve(section_->tunable.size());
  number_codes_.reserve(2 * hot);
}

void CodeBook::assign(const std::vector<LeafCode>& leaves) {
  leaves_ = leaves;
  sort_leaves();
}

void CodeBook::sort_leaves() {
  moving_.clear();
  number_codes_.clear();
  for (auto* list : {&hot_, &cold_, &cold_and_moving_}) list->clear();
  for (std::uint32_t i = 0; i < leaves_.size(); ++i) {
    const LeafCode& code = leaves_[i];
    if (code.undrawn) continue;
    const CodedLeaf coded{i, section_->leaves[i], code};
    (code.hot ? hot_ : cold_).push_back(coded);
    if (code.moving) moving_.push_back(i);
    if (code.moving && !code.hot) cold_and_moving_.push_back(coded);
    if (!code.hot) continue;
    number_codes_.emplace_back(code.change_lengths);
    number_codes_.emplace_back(code.residual_lengths);
  }
  if (hot_.empty()) number_codes_.emplace_back(plain_lengths);
}

void CodeBook::write(BitWriter& out) const {
  for (const std::uint32_t i : section_->tunable) {
    const LeafCode& code = leaves_[i];
    out.flag(code.moving);
    out.flag(code.hot);
    out.bits(code.change_order, order_width);
    if (code.hot) NumberCode::write_lengths(code.change_lengths, out);
    if (!code.moving) continue;
    out.bits(code.residual_order, order_width);
    out.bits(code.rate_order, order_width);
    if (code.hot) NumberCode::write_lengths(code.residual_lengths, out);
  }
}

void CodeBook::read(BitReader& in) {
  const auto order = [&in] { return static_cast<std::uint8_t>(in.bits(order_width)); };
  for (const std::uint32_t i : section_->tunable) {
    LeafCode& code = leaves_[i] = {.moving = in.flag(), .hot = in.flag(), .change_order = order()};
    if (code.hot) code.change_lengths = NumberCode::read_lengths(in);
    if (!code.moving) continue;
    code.residual_order = order();
    code.rate_order = order();
    if (code.hot) code.residual_lengths = NumberCode::read_lengths(in);
  }
  sort_leaves();
}

}  // namespace tandem::detail
