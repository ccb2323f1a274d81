#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <tandem/core/bytes.hpp>
#include <tandem/core/time.hpp>

namespace tandem::detail {

/// `what()` is one line that names the cause.
class StoreError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The database cannot be reached just now. A transaction that ends so may have been committed.
class StoreAway : public StoreError {
 public:
  using StoreError::StoreError;
};

/// A database of named blobs, in any number of worlds. One thread uses it at a time. Every call
/// waits, and throws StoreError if it fails.
class Store {
 public:
  struct Entry {
    std::string key;  ///< UTF-8.
    Buffer value;
  };

  Store() = default;
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  virtual ~Store() = default;

  virtual std::optional<Buffer> get(std::string_view world, std::string_view key) = 0;

  /// Adds or replaces all of them, durably, or else none.
  virtual void put(std::string_view world, std::span<const Entry> entries) = 0;

  virtual void erase(std::string_view world, std::string_view key) = 0;

  /// Visits the keys that start with `prefix`, in the order of their bytes.
  /// `visit` does not call the store, and may throw to end the scan.
  virtual void scan(std::string_view world, std::string_view prefix,
                    const std::function<void(std::string_view key, Bytes value)>& visit) = 0;

  /// Runs `work` as one transaction: if it throws, its writes are undone. In a store that only
  /// reads, it sees one moment. In one that writes, only what it holds keeps still.
  virtual void transaction(const std::function<void()>& work) = 0;

  /// In a transaction: waits for any other that holds this key, and keeps others waiting until it
  /// ends. A store whose transactions take turns has nothing to do.
  virtual void hold(std::string_view /*world*/, std::string_view /*key*/) {}

  /// Since 1970, by the one clock that all who use the store share.
  virtual Time now();

  /// Tells whichever process listens to that mailbox, once the transaction has been committed. It
  /// may get lost. A store that processes cannot share has nobody to tell.
  virtual void notify(std::string_view /*mailbox*/, std::string_view /*message*/) {}
};

class MemoryStore : public Store {
 public:
  std::optional<Buffer> get(std::string_view world, std::string_view key) override;
  void put(std::string_view world, std::span<const Entry> entries) override;
  void erase(std::string_view world, std::string_view key) override;
  void scan(std::string_view world, std::string_view prefix,
            const std::function<void(std::string_view key, Bytes value)>& visit) override;
  void transaction(const std::function<void()>& work) override;

 private:
  using Name = std::pair<std::string, std::string>;

  void set(const Name& name, std::optional<Buffer> value);
  std::optional<Buffer> exchange(const Name& name, std::optional<Buffer> value);

  std::map<Name, Buffer> entries_;
  std::vector<std::pair<Name, std::optional<Buffer>>> undo_;
  int open_transactions_ = 0;
};

}  // namespace tandem::detail
