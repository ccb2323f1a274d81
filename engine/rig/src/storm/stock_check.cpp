#include "stock_check.hpp"

#include <set>

#include <tandem/core/bits.hpp>
#include <tandem/store/detail/archive.hpp>
#include <tandem/store/detail/travellers.hpp>

#include "failure.hpp"

namespace tandem::detail {
namespace {

class Count {
 public:
  void add(const ServerInfo& server, const Layout& layout, const void* value) {
    for (const StockRule& rule : server.stocks) {
      if (rule.layout != &layout) continue;
      const Stock more = rule.of(value);
      sum_ = {sum_.count + more.count, sum_.serials + more.serials};
    }
  }

  void check(const std::string& where) const {
    constexpr unsigned width = 30;
    const std::int64_t surplus =
        widen(low_bits(static_cast<std::uint64_t>(sum_.count), width), width, 0);
    if (surplus > 0)
      throw StormFailure{"stock", where + " has " + std::to_string(surplus) + " too many"};
    if (surplus < 0)
      throw StormFailure{"stock", where + " has " + std::to_string(-surplus) + " too few"};
    if (low_bits(static_cast<std::uint64_t>(sum_.serials), width) != 0) {
      throw StormFailure{"stock", where + " has the right count, with the wrong serials"};
    }
  }

 private:
  Stock sum_;
};

}  // namespace

bool check_stock(const ServerInfo& server, const World& world) {
  if (server.stocks.empty()) return false;
  Count count;
  for (const TableData& table : world.tables) {
    for (std::size_t i = 0; i < table.size(); ++i) count.add(server, table.layout(), table.row(i));
  }
  count.check("the world");
  return true;
}

bool check_stock(std::span<const StoredWorld> worlds, Store& store) {
  Count count;
  std::set<std::string_view> counted_cargo;
  for (const auto& [name, info] : worlds) {
    const ServerInfo& server = *info;
    if (server.stocks.empty()) continue;
    Archive{server, store, name}.for_each([&](const Record& record) {
      for (const SavedRow& row : record.rows)
        count.add(server, *server.tables[row.table].layout, row.value->data());
    });
    for (const StockRule& rule : server.stocks) {
      if (!counted_cargo.insert(rule.layout->name).second) continue;
      travellers::for_each_parcel(store, *rule.layout, [&](const Parcel& parcel) {
        count.add(server, *rule.layout, parcel.value.data());
      });
    }
  }
  count.check("the store");
  return !counted_cargo.empty();
}

}  // namespace tandem::detail
