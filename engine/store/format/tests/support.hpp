#pragma once

#include <gmock/gmock.h>

#include <cstring>
#include <map>
#include <sstream>
#include <string>

#include <tandem/server.hpp>
#include <tandem/store/detail/archive.hpp>
#include <tandem/store/detail/transfer.hpp>

namespace tandem::detail::saves_test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

inline const std::string world_name = "isle";

/// All of a server that its saves depend on.
template <class... Each>
ServerInfo server_of(int version = 1) {
  ServerInfo server{.saves = {.version = version}};
  Tables<Each...>::describe(server.tables);
  return server;
}

template <class Row>
SavedRow row_of(std::size_t table, Id id, const Row& value,
                Audience audience = Audience::in_range) {
  auto bytes = std::make_shared<std::vector<std::byte>>(sizeof value);
  std::memcpy(bytes->data(), &value, sizeof value);
  return {table, id, audience, std::move(bytes)};
}

template <class Row>
Row value_of(const SavedRow& row) {
  Row value;
  EXPECT_EQ(row.value->size(), sizeof value);
  std::memcpy(&value, row.value->data(), std::min(sizeof value, row.value->size()));
  return value;
}

inline RecordPtr record_of(RecordKey key, std::vector<SavedRow> rows, Tick tick = 1,
                           std::uint64_t next_id = 0) {
  return std::make_shared<Record>(Record{std::move(key), tick, next_id, std::move(rows)});
}

/// Every leaf, used or not, so that two records compare exactly and print readably.
inline std::string describe(const ServerInfo& server, const Record& record) {
  std::ostringstream text;
  text << Archive::name_of(record.key) << ' ' << record.tick << ' ' << record.next_id;
  for (const SavedRow& row : record.rows) {
    text << '\n' << row.table << ' ' << row.id.bits << ' ' << static_cast<int>(row.audience) << ':';
    for (const Leaf& leaf : server.tables[row.table].layout->leaves) {
      text << ' ' << leaf.load(row.value->data());
    }
  }
  return text.str();
}

/// What `work` throws; empty if it does not.
inline std::string error_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const StoreError& error) {
    return error.what();
  }
  return {};
}

/// One world in memory, which notes how it is used and can fail.
class TestStore final : public Store {
 public:
  int reads = 0;  ///< Of entries.
  int reads_outside_transactions = 0;
  int puts = 0;
  bool failing = false;

  std::optional<Buffer> get(std::string_view world, std::string_view key) override {
    note_read();
    return memory_.get(world, key);
  }
  void put(std::string_view world, std::span<const Entry> entries) override {
    if (failing) throw StoreError("the disk is full");
    ++puts;
    memory_.put(world, entries);
  }
  void erase(std::string_view world, std::string_view key) override { memory_.erase(world, key); }
  void scan(std::string_view world, std::string_view prefix,
            const std::function<void(std::string_view, Bytes)>& visit) override {
    memory_.scan(world, prefix, [&](std::string_view key, Bytes value) {
      note_read();
      visit(key, value);
    });
  }
  void transaction(const std::function<void()>& work) override {
    in_transaction_ = true;
    memory_.transaction(work);
    in_transaction_ = false;
  }

  void set(std::string key, Buffer value) {
    memory_.put(world_name, std::array{Entry{std::move(key), std::move(value)}});
  }
  std::map<std::string, Buffer> entries() {
    std::map<std::string, Buffer> all;
    memory_.scan(world_name, "", [&](std::string_view key, Bytes value) {
      all[std::string{key}] = {value.begin(), value.end()};
    });
    return all;
  }
  void copy_from(TestStore& other, std::string_view except) {
    for (const auto& [key, value] : other.entries()) {
      if (key != except) set(key, value);
    }
  }

 private:
  void note_read() {
    ++reads;
    if (!in_transaction_) ++reads_outside_transactions;
  }

  MemoryStore memory_;
  bool in_transaction_ = false;
};

inline std::string export_of(const ServerInfo& server, Store& store) {
  std::ostringstream out;
  export_store(store, std::array{StoredWorld{world_name, &server}}, out, {});
  return out.str();
}

inline StoreTally import_into(const ServerInfo& server, Store& store, const std::string& text) {
  std::istringstream in{text};
  return import_store(store, std::array{StoredWorld{world_name, &server}}, in, {});
}

}  // namespace tandem::detail::saves_test
