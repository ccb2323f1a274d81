tandem_module(replica USES sim link SOURCES
  src/wire/bulk_code.cpp src/wire/code_book.cpp src/wire/input_code.cpp src/wire/miss_report.cpp
  src/wire/number_code.cpp src/wire/row_code.cpp src/wire/sections.cpp src/wire/status.cpp
  src/server/baselines.cpp src/server/book_keeper.cpp src/server/book_learner.cpp
  src/server/budget.cpp
  src/server/bulk_sender.cpp src/server/code_cache.cpp src/server/frame_ring.cpp
  src/server/ledger.cpp src/server/replicator.cpp src/server/row_encoder.cpp src/server/row_grid.cpp
  src/server/selector.cpp src/server/snapshot_writer.cpp src/server/stored_row.cpp
  src/server/size_counts.cpp src/server/traffic_meter.cpp
  src/client/bulk_receiver.cpp src/client/predictor.cpp src/client/snapshot_reader.cpp
  src/client/timeline.cpp)

tandem_test(replica LIBRARIES tandem::replica SOURCES tests/replica_test.cpp)
