#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include <tandem/store/detail/archive.hpp>

#include "context.hpp"

namespace tandem::detail {

/// One server's time with a persistent world: its disk, for as long as the lease is its own.
class Tenure final : public Disk, public std::enable_shared_from_this<Tenure> {
 public:
  /// Shows in every write of the world that no other server has had it since.
  struct Fence {
    std::string world;
    std::uint64_t number = 0;  ///< 0 where the store has no other users.

    /// In a transaction.
    bool holds(Store& store) const;
  };

  /// A write to one traveller's entry that must land together with the world's rows.
  struct Step {
    std::string key;
    std::function<void(Store&)> write;  ///< It may be repeated.
    std::function<void()> done;         ///< May be empty.
  };

  /// `world` is its own record, as it was read under that fence.
  Tenure(Context& context, const ServerInfo& server, Fence fence, RecordPtr world);

  RecordPtr open() override { return world_; }
  void load(const RecordKey& key) override;
  void save(std::shared_ptr<const Save> save) override;
  std::optional<Reply> poll() override;

  /// For the next save.
  void stage(Step step) { staged_.push_back(std::move(step)); }
  /// Some step for that traveller is not yet known to have landed.
  bool unsettled(const std::string& key) const;

  const Fence& fence() const { return fence_; }
  /// Another server has the world, so nothing more can be saved.
  bool fenced() const { return fenced_; }
  /// The latest save failed.
  bool failing() const { return failing_; }

 private:
  struct Saving;
  /// Only its own lane touches it. It is made on first use.
  using LaneArchive = std::shared_ptr<std::optional<Archive>>;

  void finish(Saving& saving, const Database::Outcome& outcome);

  Context* context_;
  const ServerInfo* server_;
  Fence fence_;
  RecordPtr world_;
  LaneArchive writer_ = std::make_shared<std::optional<Archive>>();
  LaneArchive reader_ = std::make_shared<std::optional<Archive>>();
  std::vector<Step> staged_;
  std::shared_ptr<Saving> saving_;
  std::deque<Reply> replies_;
  bool fenced_ = false;
  bool failing_ = false;
};

}  // namespace tandem::detail
