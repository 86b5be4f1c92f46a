// Two files, end to end.
module {
  module attributes {tensorc.dispatch = "1", tensorc.target = "znver4", tensorc.tuning = []} {}
  module attributes {tensorc.dispatch = "2", tensorc.target = "znver4", tensorc.tuning = []} {}
}
module {
  module attributes {tensorc.dispatch = "3", tensorc.target = "znver4", tensorc.tuning = []} {}
  module attributes {
    tensorc.dispatch = "cf09938cb29e07b1",
    tensorc.target = "x86-64-v3, vectors of 32 bytes, L2 of 262144 bytes",
    tensorc.tuning = [{op = 0, loops = "4", lowering_config = #iree_cpu.lowering_config<distribution = [2]>}]
  } {}
}
