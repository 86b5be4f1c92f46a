// RUN: tensorc-run %s --input=2x3xf32=-inf --input=1 --input=40 --expected_output=2x1xf32=-inf --expected_output=2x40xi1=1
// RUN: tensorc-run %s --input=2x3xf32=-inf --input=1 --input=40 --expected_output=2x1xf32=-inf --expected_output=2x40xi1=1 --interpret

#source = affine_map<(i, j, k) -> (i, k)>
#result = affine_map<(i, j, k) -> (i, j)>

// The two results have one dynamic type but not one size. The second was read off the first, and so past its end.
func.func @main(%x: tensor<2x3xf32>, %m: index, %n: index) -> (tensor<2x?xf32>, tensor<2x?xi1>) {
  %lowest = arith.constant 0xFF800000 : f32
  %true = arith.constant true
  %floats = tensor.empty(%m) : tensor<2x?xf32>
  %flags = tensor.empty(%n) : tensor<2x?xi1>
  %low = linalg.fill ins(%lowest : f32) outs(%floats : tensor<2x?xf32>) -> tensor<2x?xf32>
  %set = linalg.fill ins(%true : i1) outs(%flags : tensor<2x?xi1>) -> tensor<2x?xi1>
  %maxima = linalg.generic {indexing_maps = [#source, #result], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x : tensor<2x3xf32>) outs(%low : tensor<2x?xf32>) {
  ^bb0(%in: f32, %out: f32):
    %larger = arith.maximumf %in, %out : f32
    linalg.yield %larger : f32
  } -> tensor<2x?xf32>
  %masked = linalg.generic {indexing_maps = [#source, #result], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%x : tensor<2x3xf32>) outs(%set : tensor<2x?xi1>) {
  ^bb0(%in: f32, %out: i1):
    %is_lowest = arith.cmpf oeq, %in, %lowest : f32
    %both = arith.andi %is_lowest, %out : i1
    linalg.yield %both : i1
  } -> tensor<2x?xi1>
  return %maxima, %masked : tensor<2x?xf32>, tensor<2x?xi1>
}
