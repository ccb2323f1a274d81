#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include <tandem/store/detail/record.hpp>

namespace tandem::detail {

/// Where one persistent world is kept. Only `open` may wait.
class Disk {
 public:
  struct Reply {
    std::optional<RecordKey> loaded;  ///< Nothing if this answers `save`.
    RecordPtr record;                 ///< Null if there is none under that key.
    std::string problem;              ///< Why it failed, in a line for the operator; or empty.
  };

  Disk() = default;
  Disk(const Disk&) = delete;
  Disk& operator=(const Disk&) = delete;
  virtual ~Disk() = default;

  /// For a new room: finishes what an earlier one asked for, forgets the replies, and gives the
  /// world's record. Null if the world is new. A disk that cannot read it throws.
  virtual RecordPtr open() = 0;

  /// Each gets one reply. The room asks for no record that it has yet to see saved, and has one
  /// save under way at most. It keeps its own pointer to the save until the reply.
  virtual void load(const RecordKey& key) = 0;
  virtual void save(std::shared_ptr<const Save> save) = 0;

  virtual std::optional<Reply> poll() = 0;
};

/// Keeps a world for as long as it lives itself, as single player does.
class MemoryDisk final : public Disk {
 public:
  RecordPtr open() override;
  void load(const RecordKey& key) override;
  void save(std::shared_ptr<const Save> save) override;
  std::optional<Reply> poll() override;

 private:
  RecordPtr find(const RecordKey& key) const;

  std::map<RecordKey, RecordPtr> records_;
  std::deque<Reply> replies_;
};

}  // namespace tandem::detail
