"""Random ONNX models, judged by ONNX's reference evaluator and by ONNX Runtime."""
