// Multiplies two numbers of four bits. This is behavioural Verilog, which Yosys must turn into gates first.
module multiplier(input [3:0] a, b, output [7:0] product);
  assign product = a * b;
endmodule
