#include <tandem/replica/wire/bulk_code.hpp>

#include <algorithm>

#include <tandem/core/random.hpp>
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
  ByteRun run{};
  const auto extend = [&](std::size_t i) {
    const Leaf& leaf = layout.leaves[i];
    if (leaf.width != 1 || leaf.min < 0 || leaf.element_leaves > 0) return 0;
    if (i == 0 || i != run.end || leaf.offset != layout.leaves[i - 1].offset + 1) run.first = i;
    run.end = i + 1;
    if (run.end - run.first > bytes_.end - bytes_.first) bytes_ = run;
    return 0;
  };
  walk(layout.leaves, 0, layout.leaves.size(), extend, [](std::size_t) {});
}

void BulkCode::flatten_into(std::vector<std::int32_t>& values, const void* row) const {
  const Leaves leaves = layout_->leaves;
  const auto used = [&](std::size_t i) { return values[i] = leaves[i].load(row); };
  const auto unused = [&](std::size_t i) { values[i] = leaves[i].initial; };
  walk(leaves, 0, bytes_.first, used, unused);
  std::copy_n(static_cast<const std::uint8_t*>(row) + leaves[bytes_.first].offset,
              bytes_.end - bytes_.first, &values[bytes_.first]);
  walk(leaves, bytes_.end, leaves.size(), used, unused);
}

std::uint64_t BulkCode::checksum() const {
  // A weighted sum, whose terms do not wait for each other as a hash's do.
  std::uint32_t sum = 0;
  std::uint32_t weight = 1;
  for (const std::int32_t value : values_) {
    sum += static_cast<std::uint32_t>(value) * (weight ^ ((weight >> 15) << 1));
    weight += 0x3c6ef372;
  }
  return low_bits(mix(0, sum), 16);
}

std::int32_t BulkCode::guess(std::size_t leaf, bool whole) const {
  if (!whole) return before_[leaf];
  return stride_[leaf] > 0 ? values_[leaf - stride_[leaf]] : layout_->leaves[leaf].initial;
}

void BulkCode::write(const void* before, const void* row, BitWriter& out) {
  if (before != nullptr) flatten_into(before_, before);
  flatten_into(values_, row);
  std::size_t next = 0;
  for (std::size_t i = 0; i < values_.size(); ++i) {
    if (values_[i] == guess(i, before == nullptr)) continue;
    out.number(i - next, skip_order);
    write_value(layout_->leaves[i], values_[i], out);
    next = i + 1;
  }
  out.number(values_.size() - next, skip_order);
  out.bits(checksum(), 16);
}

bool BulkCode::read(bool whole, BitReader& in, void* row) {
  if (!whole) flatten_into(before_, row);
  for (std::size_t i = 0;; ++i) {
    for (auto skip = in.number_up_to(values_.size() - i, skip_order); skip > 0; --skip, ++i) {
      values_[i] = guess(i, whole);
    }
    if (!in.ok()) return false;
    if (i == values_.size()) break;
    values_[i] = read_value(layout_->leaves[i], in);
  }
  unflatten(*layout_, values_.data(), row);
  return in.bits(16) == checksum();
}

}  // namespace tandem::detail
