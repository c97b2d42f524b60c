// Adds two numbers of three bits, with a ripple of carries.
module adder(input [2:0] a, b, output [3:0] sum);
  wire [2:0] differ = a ^ b;
  wire [2:0] both = a & b;
  wire carry1 = both[0];
  wire carry2 = both[1] | differ[1] & carry1;
  wire carry3 = both[2] | differ[2] & carry2;
  assign sum = differ ^ {carry3, carry2, carry1, 1'b0};
endmodule
