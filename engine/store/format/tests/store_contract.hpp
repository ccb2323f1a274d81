#pragma once

#include <gtest/gtest.h>

#include <array>
#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <tandem/store/detail/store.hpp>

// What every Store must do. A store's own test calls `expect_store_contract`.
namespace tandem::detail {
namespace store_contract {

using Keys = std::vector<std::string>;
struct Interruption {};

inline void put(Store& store, std::string_view world, std::string key, Buffer value) {
  store.put(world, std::array{Store::Entry{std::move(key), std::move(value)}});
}

inline Keys keys(Store& store, std::string_view world, std::string_view prefix) {
  Keys found;
  store.scan(world, prefix, [&](std::string_view key, Bytes) { found.emplace_back(key); });
  return found;
}

inline void starts_empty(Store& store) {
  store.put("a", {});
  EXPECT_EQ(store.get("a", "key"), std::nullopt);
  EXPECT_EQ(keys(store, "a", ""), Keys{});
}

inline void keeps_any_bytes(Store& store) {
  Buffer large(1 << 20);
  for (std::size_t i = 0; i < large.size(); ++i) large[i] = static_cast<std::uint8_t>(i % 257);
  const std::vector<Store::Entry> entries{{"empty", {}}, {"large", large}, {"zeros", {0, 0}}};
  store.put("a", entries);
  for (const auto& [key, value] : entries) EXPECT_TRUE(store.get("a", key) == value) << key;

  std::size_t next = 0;
  store.scan("a", "", [&](std::string_view key, Bytes value) {
    EXPECT_TRUE(Buffer(value.begin(), value.end()) == entries.at(next++).value) << key;
  });
  EXPECT_EQ(next, entries.size());
}

inline void replaces_a_value(Store& store) {
  put(store, "a", "key", {1, 2, 3});
  put(store, "a", "key", {4});
  EXPECT_EQ(store.get("a", "key"), Buffer{4});
  EXPECT_EQ(keys(store, "a", ""), Keys{"key"});
}

inline void erases_one_key(Store& store) {
  put(store, "a", "key", {1});
  put(store, "a", "key2", {2});
  put(store, "b", "key", {3});
  store.erase("a", "key");
  store.erase("a", "absent");
  EXPECT_EQ(keys(store, "a", ""), Keys{"key2"});
  EXPECT_EQ(store.get("b", "key"), Buffer{3});
}

inline void scans_more_than_it_fetches_at_once(Store& store) {
  std::vector<Store::Entry> entries;
  Keys all;
  for (int i = 10'000; i < 11'300; ++i) entries.push_back({all.emplace_back(std::to_string(i))});
  store.put("a", entries);
  EXPECT_EQ(keys(store, "a", "1"), all);
}

inline void tells_the_time(Store& store) {
  const auto here = std::chrono::system_clock::now().time_since_epoch();
  EXPECT_LT(std::chrono::abs(store.now() - here), 1min);
}

inline void keeps_worlds_apart(Store& store) {
  put(store, "a", "bc", {1});
  put(store, "ab", "c", {2});
  put(store, "A", "bc", {3});
  EXPECT_EQ(store.get("a", "bc"), Buffer{1});
  EXPECT_EQ(store.get("a", "c"), std::nullopt);
  EXPECT_EQ(keys(store, "a", ""), Keys{"bc"});
  EXPECT_EQ(keys(store, "ab", ""), Keys{"c"});
}

inline void takes_keys_literally_and_orders_them_by_bytes(Store& store) {
  const Keys ordered{"007", "7",    "P/a", "p",   "p/",  "p/\"'; --", "p/%", "p/10", "p/9",
                     "p/Z", "p/\\", "p/_", "p/a", "p/é", "p/😀",      "p0",  "é"};
  for (std::size_t i = ordered.size(); i-- > 0;) put(store, "a", ordered[i], Buffer(i));
  for (std::size_t i = 0; i < ordered.size(); ++i) EXPECT_EQ(store.get("a", ordered[i]), Buffer(i));
  EXPECT_EQ(keys(store, "a", ""), ordered);
  EXPECT_EQ(keys(store, "a", "p/"), Keys(ordered.begin() + 4, ordered.end() - 2));
  for (const char* key : {"p/%", "p/_", "p/\\", "p/é"}) EXPECT_EQ(keys(store, "a", key), Keys{key});
  EXPECT_EQ(keys(store, "a", "q"), Keys{});
}

inline void lets_a_visitor_end_a_scan_by_throwing(Store& store) {
  put(store, "a", "1", {});
  put(store, "a", "2", {});
  const auto peek = [&] {
    EXPECT_THROW(store.scan("a", "", [](std::string_view, Bytes) { throw Interruption{}; }),
                 Interruption);
  };
  peek();
  store.transaction([&] {
    peek();
    put(store, "a", "3", {});
  });
  EXPECT_EQ(keys(store, "a", ""), (Keys{"1", "2", "3"}));
}

inline void commits_a_transaction_that_sees_its_own_puts(Store& store) {
  store.transaction([&] {
    put(store, "a", "1", {1});
    EXPECT_EQ(store.get("a", "1"), Buffer{1});
    EXPECT_EQ(keys(store, "a", ""), Keys{"1"});
    put(store, "b", "2", {2});
  });
  EXPECT_EQ(store.get("a", "1"), Buffer{1});
  EXPECT_EQ(store.get("b", "2"), Buffer{2});
}

inline void undoes_a_transaction_that_throws(Store& store) {
  put(store, "a", "old", {1});
  put(store, "a", "kept", {5});
  const auto work = [&] {
    store.hold("a", "old");
    store.erase("a", "kept");
    put(store, "a", "old", {2});
    put(store, "b", "new", {3});
    throw Interruption{};
  };
  EXPECT_THROW(store.transaction(work), Interruption);
  EXPECT_EQ(store.get("a", "old"), Buffer{1});
  EXPECT_EQ(store.get("a", "kept"), Buffer{5});
  EXPECT_EQ(store.get("b", "new"), std::nullopt);
  store.transaction([&] { put(store, "b", "new", {4}); });
  EXPECT_EQ(store.get("b", "new"), Buffer{4});
}

}  // namespace store_contract

/// `make_store` gives a new, empty store each time. The one before it is gone by then.
inline void expect_store_contract(const std::function<std::shared_ptr<Store>()>& make_store) {
  using namespace store_contract;
  for (const auto clause :
       {starts_empty, keeps_any_bytes, replaces_a_value, erases_one_key,
        scans_more_than_it_fetches_at_once, tells_the_time, keeps_worlds_apart,
        takes_keys_literally_and_orders_them_by_bytes, lets_a_visitor_end_a_scan_by_throwing,
        commits_a_transaction_that_sees_its_own_puts, undoes_a_transaction_that_throws}) {
    clause(*make_store());
  }
}

}  // namespace tandem::detail
