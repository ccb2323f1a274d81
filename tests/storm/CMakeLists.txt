# A hundred seeds, over all games.
foreach(first 1 26 51 76)
  add_test(NAME storm.from_${first} COMMAND arcade sim --storm --seed ${first} --seeds 25)
endforeach()

# A straggler comes between two parts of a newer snapshot.
add_test(NAME storm.straggler
  COMMAND arcade sim --storm --game planets --seed 1000145 --seconds 600)
