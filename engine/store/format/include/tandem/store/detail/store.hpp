#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include <tandem/core/bytes.hpp>

namespace tandem::detail {

/// `what()` is one line that names the cause.
class StoreError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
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

  /// Visits the keys that start with `prefix`, in the order of their bytes, as of one moment.
  /// `visit` does not call the store, and may throw to end the scan.
  virtual void scan(std::string_view world, std::string_view prefix,
                    const std::function<void(std::string_view key, Bytes value)>& visit) = 0;

  /// Runs `work` as one transaction: its reads see one moment, and if it throws, its puts are
  /// undone.
  virtual void transaction(const std::function<void()>& work) = 0;
};

class MemoryStore final : public Store {
 public:
  std::optional<Buffer> get(std::string_view world, std::string_view key) override;
  void put(std::string_view world, std::span<const Entry> entries) override;
  void scan(std::string_view world, std::string_view prefix,
            const std::function<void(std::string_view key, Bytes value)>& visit) override;
  void transaction(const std::function<void()>& work) override;

 private:
  std::map<std::pair<std::string, std::string>, Buffer> entries_;
};

}  // namespace tandem::detail
