#include "lobby/errands.hpp"

namespace tandem::detail::host {
namespace {

// What these pass straight on only reads, or touches what is one room's own.

class DiskByErrand final : public detail::Disk {
 public:
  DiskByErrand(Errands& errands, Disk& disk) : errands_(errands), disk_(disk) {}

  RecordPtr open() override { return disk_.open(); }
  std::optional<Reply> poll() override { return disk_.poll(); }
  void load(const RecordKey& key) override {
    errands_.run([this, key] { disk_.load(key); });
  }
  void save(std::shared_ptr<const Save> save) override {
    errands_.run([this, save = std::move(save)] { disk_.save(save); });
  }

 private:
  Errands& errands_;
  Disk& disk_;
};

class BorderByErrand final : public detail::Border {
 public:
  BorderByErrand(Errands& errands, Border& border) : errands_(errands), border_(border) {}

  std::vector<News> take_news() override { return border_.take_news(); }
  void enter(std::uint64_t request, Papers papers) override {
    errands_.run([this, request, papers = std::move(papers)] { border_.enter(request, papers); });
  }
  void forget(const std::string& key) override {
    errands_.run([this, key] { border_.forget(key); });
  }
  void reserve(std::uint64_t request, const std::string& key, const Destination& to) override {
    errands_.run([this, request, key, to] { border_.reserve(request, key, to); });
  }
  void depart(std::uint64_t request, Handoff handoff, std::optional<Passage> passage) override {
    errands_.run([this, request, handoff = std::move(handoff), passage = std::move(passage)] {
      border_.depart(request, handoff, passage);
    });
  }
  void unpack(const std::string& key, std::vector<std::uint64_t> parcels) override {
    errands_.run([this, key, parcels = std::move(parcels)] { border_.unpack(key, parcels); });
  }

 private:
  Errands& errands_;
  Border& border_;
};

class WardenByErrand final : public detail::Warden {
 public:
  WardenByErrand(Errands& errands, Warden& warden) : errands_(errands), warden_(warden) {}

  Standing standing_of(std::string_view origin, std::string_view identity) const override {
    return warden_.standing_of(origin, identity);
  }
  /// A room asks this only when a hello arrives, never in a tick.
  bool allow_stranger(std::string_view origin) override { return warden_.allow_stranger(origin); }
  void recognise(std::string_view origin) override {
    errands_.run([this, origin = std::string(origin)] { warden_.recognise(origin); });
  }

 private:
  Errands& errands_;
  Warden& warden_;
};

}  // namespace

Errands::Errands() = default;
Errands::~Errands() = default;

void Errands::stand_in(RoomOptions& options) {
  if (options.disk != nullptr) disk_ = std::make_unique<DiskByErrand>(*this, *options.disk);
  if (options.border != nullptr) border_ = std::make_unique<BorderByErrand>(*this, *options.border);
  if (options.warden != nullptr) warden_ = std::make_unique<WardenByErrand>(*this, *options.warden);
  options.disk = disk_.get();
  options.border = border_.get();
  options.warden = warden_.get();
  if (!options.record) return;
  options.record = [this, record = std::move(options.record)](Bytes piece) {
    run([record, bytes = Buffer(piece.begin(), piece.end())] { record(bytes); });
  };
}

void Errands::release() {
  // An errand may lead to another, which then has its turn after these.
  for (std::size_t next = 0; next < waiting_.size();) {
    if (const std::function<void()> errand = std::exchange(waiting_[next++], nullptr)) errand();
  }
  waiting_.clear();
  holding_ = false;
}

}  // namespace tandem::detail::host
