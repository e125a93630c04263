# Synthetic.
example-serve --tier gold --model-path zai-org/GLM-5.2-FP8 --tp 8 --dsa-prefill-backend tilelang --disable-radix-cache
