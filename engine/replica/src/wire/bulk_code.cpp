#include <tandem/replica/wire/bulk_code.hpp>

#include <tandem/schema/detail/operations.hpp>

namespace tandem::detail {
namespace {

constexpr unsigned skip_order = 2;

/// The innermost array that a leaf is not at the start of gives its stride.
void find_strides(const Node& node, std::size_t first, std::vector<std::uint32_t>& strides) {
  if (node.kind == Kind::record) {
    for (const Node& child : node.children) {
      find_strides(child, first, strides);
      first += child.leaf_count;
    }
  } else if (node.capacity > 0) {
    const std::uint32_t each = node.children[0].leaf_count;
    if (node.kind != Kind::fixed_array) ++first;
    for (std::size_t element = 0; element < node.capacity; ++element, first += each) {
      if (element > 0) std::fill_n(strides.data() + first, each, each);
      find_strides(node.children[0], first, strides);
    }
  }
}

}  // namespace

void BulkHeader::write(BitWriter& out) const {
  out.bits(static_cast<std::uint64_t>(kind), 2);
  out.bits(table, SpawnId::table_bits);
  out.number(static_cast<std::uint64_t>(tick), 16);
  out.word(id.bits);
  out.number(owner.number);
  out.flag(lifetime);
}

BulkHeader BulkHeader::read(ToClient kind, const GameInfo& game, BitReader& in) {
  const BulkHeader header{.kind = kind,
                          .table = static_cast<std::size_t>(in.bits(SpawnId::table_bits)),
                          .tick = static_cast<Tick>(in.number_up_to(1ULL << 62, 16)),
                          .id = {in.word()},
                          .owner = {static_cast<std::uint16_t>(in.number_up_to(0xffff))},
                          .lifetime = in.flag()};
  if (header.table >= game.tables.size() || !game.tables[header.table].bulk) in.fail();
  return header;
}

BulkCode::BulkCode(const Layout& layout)
    : layout_(&layout),
      stride_(layout.leaves.size()),
      before_(layout.leaves.size()),
      values_(layout.leaves.size()) {
  find_strides(layout.root, 0, stride_);
}

std::int32_t BulkCode::guess(std::size_t leaf, bool whole) const {
  if (!whole) return before_[leaf];
  return stride_[leaf] > 0 ? values_[leaf - stride_[leaf]] : layout_->leaves[leaf].initial;
}

void BulkCode::write(const void* before, const void* row, BitWriter& out) {
  if (before != nullptr) flatten(*layout_, before, before_.data());
  flatten(*layout_, row, values_.data());
  std::size_t next = 0;
  for (std::size_t i = 0; i < values_.size(); ++i) {
    if (values_[i] == guess(i, before == nullptr)) continue;
    out.number(i - next, skip_order);
    write_value(layout_->leaves[i], values_[i], out);
    next = i + 1;
  }
  out.number(values_.size() - next, skip_order);
  out.bits(low_bits(hash_object(*layout_, row), 16), 16);
}

bool BulkCode::read(bool whole, BitReader& in, void* row) {
  if (!whole) flatten(*layout_, row, before_.data());
  for (std::size_t i = 0;; ++i) {
    for (auto skip = in.number_up_to(values_.size() - i, skip_order); skip > 0; --skip, ++i) {
      values_[i] = guess(i, whole);
    }
    if (!in.ok()) return false;
    if (i == values_.size()) break;
    values_[i] = read_value(layout_->leaves[i], in);
  }
  unflatten(*layout_, values_.data(), row);
  return in.bits(16) == low_bits(hash_object(*layout_, row), 16);
}

}  // namespace tandem::detail
