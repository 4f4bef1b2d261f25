//! Joining our own kernels to burn's autodiff graph.

use burn::backend::autodiff::checkpoint::base::Checkpointer;
use burn::backend::autodiff::checkpoint::strategy::NoCheckpointing;
use burn::backend::autodiff::grads::Gradients;
use burn::backend::autodiff::ops::{Backward, Ops};
use burn::backend::tensor::FloatTensor;
use burn::backend::{Autodiff, Backend, DispatchKindConversion, DispatchTensor};
use burn::tensor::Tensor;

const ON_BACKEND: &str = "a pass keeps its tensors on one backend";

/// A backend that we have kernels for. They read only contiguous buffers.
pub trait KernelBackend: Backend {
    fn contiguous(buffer: FloatTensor<Self>) -> FloatTensor<Self>;
}

/// The gradients of a step's inputs, in their order, from that of its output.
pub type Gradient<Buffer> = Box<dyn FnOnce(Buffer) -> Vec<Buffer> + Send>;

struct Step<B: Backend>(Gradient<FloatTensor<B>>);

impl<B: Backend> std::fmt::Debug for Step<B> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("a kernel's step")
    }
}

impl<B: KernelBackend, const N: usize> Backward<B, N> for Step<B> {
    type State = ();

    fn backward(self, ops: Ops<(), N>, gradients: &mut Gradients, _: &mut Checkpointer) {
        let found = self.0(B::contiguous(gradients.consume::<B>(&ops.node)));
        for (parent, gradient) in ops.parents.into_iter().zip(found) {
            if let Some(parent) = parent {
                gradients.register::<B>(parent.id, gradient);
            }
        }
    }
}

/// Runs `forward` on the inputs' buffers, and records the gradient that it returns if any input is being trained.
pub fn step<B: KernelBackend, const N: usize>(
    inputs: [Tensor<2>; N],
    forward: impl FnOnce([FloatTensor<B>; N]) -> (FloatTensor<B>, Gradient<FloatTensor<B>>),
) -> Tensor<2>
where
    DispatchTensor: DispatchKindConversion<B> + DispatchKindConversion<Autodiff<B>>,
{
    let (output, gradient) = forward(inputs.clone().map(buffer::<B, 2>));
    if !inputs.iter().any(Tensor::is_autodiff) {
        return Tensor::from_primitive::<B>(output);
    }
    let nodes = inputs.map(|input| input.autodiff().try_into_primitive::<Autodiff<B>>().expect(ON_BACKEND).node());
    Tensor::from_primitive::<Autodiff<B>>(
        Step::<B>(gradient).prepare::<NoCheckpointing>(nodes).compute_bound().stateless(output),
    )
}

pub fn buffer<B: KernelBackend, const D: usize>(tensor: Tensor<D>) -> FloatTensor<B>
where
    DispatchTensor: DispatchKindConversion<B>,
{
    B::contiguous(tensor.without_autodiff().try_into_primitive::<B>().expect(ON_BACKEND))
}
