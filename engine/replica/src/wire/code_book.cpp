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

CodeBook::CodeBook(const Section& section) : leaves_(first_guess(section)) { sort_leaves(); }

void CodeBook::assign(const std::vector<LeafCode>& leaves) {
  leaves_ = leaves;
  sort_leaves();
}

void CodeBook::sort_leaves() {
  for (auto* list : {&moving_, &hot_, &cold_}) {
    list->clear();
    list->reserve(leaves_.size());
  }
  for (std::uint32_t i = 0; i < leaves_.size(); ++i) {
    if (leaves_[i].undrawn) continue;
    if (leaves_[i].moving) moving_.push_back(i);
    (leaves_[i].hot ? hot_ : cold_).push_back(i);
  }
}

void CodeBook::write(const Section& section, BitWriter& out) const {
  for (const std::uint32_t i : section.tunable) {
    const LeafCode& code = leaves_[i];
    out.flag(code.moving);
    out.flag(code.hot);
    out.bits(code.change_order, order_width);
    if (!code.moving) continue;
    out.bits(code.residual_order, order_width);
    out.bits(code.rate_order, order_width);
  }
}

void CodeBook::read(const Section& section, BitReader& in) {
  const auto order = [&in] { return static_cast<std::uint8_t>(in.bits(order_width)); };
  for (const std::uint32_t i : section.tunable) {
    leaves_[i] = {.moving = in.flag(), .hot = in.flag(), .change_order = order()};
    if (!leaves_[i].moving) continue;
    leaves_[i].residual_order = order();
    leaves_[i].rate_order = order();
  }
  sort_leaves();
}

}  // namespace tandem::detail
